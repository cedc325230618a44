"""Each way in and out, with what is peculiar to it."""
