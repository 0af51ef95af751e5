"""A pattern as text. Each format has a file, and `reading` tells them apart."""
