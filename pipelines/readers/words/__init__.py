"""What single cells and titles mean: headers, marks, numbers and dates."""
