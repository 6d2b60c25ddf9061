"""Controls that are given their values, and know no page."""
