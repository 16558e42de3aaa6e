"""What students hand in: whose each file is, and where their work is among them."""
