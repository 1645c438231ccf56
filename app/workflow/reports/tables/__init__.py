"""Turn the figures into tables, which the window and the workbook both show."""
