"""Drugs, poison, acid, jolted explosives and plain damage."""
