"""Workbooks (.xlsx, .xls, .ods), whose rows are then read as those of any other sheet."""
