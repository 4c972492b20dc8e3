"""The journal: durable, ordered, and ignorant of what its entries mean."""
