"""The strategies of the two papers, and the parts that they share."""
