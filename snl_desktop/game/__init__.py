"""The game itself: boards, rules, dice, and what a roll does."""
