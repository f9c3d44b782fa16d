"""Files of engagements."""
