"""Games in files. An import reads with `incoming`, compares with `matching`, and then stores."""
