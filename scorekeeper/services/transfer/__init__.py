"""Games in files. An import goes from `reading` through `matching` to `importing`."""
