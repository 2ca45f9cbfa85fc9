"""Action aboard trains for d20 Modern, after Iron Horse of Pulp Destruction."""
