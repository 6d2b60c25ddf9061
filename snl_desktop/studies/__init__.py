"""Work over many boards: the survey, the design search and the 2016 study."""
