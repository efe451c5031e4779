"""Planning an evening: blinds, breaks and chips."""
