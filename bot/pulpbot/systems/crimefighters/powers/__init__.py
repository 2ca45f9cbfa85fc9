"""The ten mysterious powers. Luck has its own file, and Sight is counted wherever it helps."""
