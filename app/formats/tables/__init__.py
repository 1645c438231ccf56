"""Read tables, which give a record for each row, and write our own workbook."""
