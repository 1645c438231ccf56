"""Charts, painted in the theme's colours. They are given their text already translated."""
