"""Drugs, poison, acid, jolted explosives and plain damage, and their treatment."""
