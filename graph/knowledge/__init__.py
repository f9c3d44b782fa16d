"""Collections' shelves, their documents and the chunks that searches find."""
