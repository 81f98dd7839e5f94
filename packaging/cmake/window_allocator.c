// The window's jobs run on many threads in turn, and an arena for each would keep its own free
// memory.
__attribute__((visibility("default"))) const char* malloc_conf = "narenas:2";
