"""Workbooks (.xlsx, .xls, .ods), which are turned into CSV and then read as any other sheet."""
