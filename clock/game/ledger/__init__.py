"""A night as one ordered list of facts. Every count, place, bounty and debt is a fold of it."""
