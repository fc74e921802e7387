"""`--render`: the objects of the charts on disk, with each value at the line that causes it."""
