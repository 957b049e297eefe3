//! Stage graph, cache keys, scheduling and executors.
