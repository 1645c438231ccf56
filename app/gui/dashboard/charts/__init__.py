"""Chart widgets, painted in the theme's colours. Callers pass text that is already translated."""
