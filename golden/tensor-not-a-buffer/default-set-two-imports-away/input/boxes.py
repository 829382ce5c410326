from geometry import overlap
