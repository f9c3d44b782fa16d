"""What every HTTP request passes through, and what the server says about itself."""
