/* MinGW has no such header. windows/posix.h declares what the tests use of it. */
