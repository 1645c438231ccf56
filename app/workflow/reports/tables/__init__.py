"""The figures as rows under headings, which the window and the workbook both show."""
