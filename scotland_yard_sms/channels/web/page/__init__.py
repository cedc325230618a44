"""What a seat's page shows and offers, each part worked out from that seat's view alone."""
