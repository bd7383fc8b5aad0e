// Archives for EnTT's snapshots. Neither has names, a checksum or any validation. Every value in
// the workload is made of 32-bit words.
#ifndef BENCH_ENTT_ARCHIVES_HPP
#define BENCH_ENTT_ARCHIVES_HPP

#include "bench/machine.h"

#include <array>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

class output {
  public:
    explicit output(const char *path) : file(open_file(path, "wb")) {}
    output(const output &) = delete;
    ~output() {
        flush();
        close_file(file);
    }

  protected:
    void make_room(size_t size) {
        if (next + size > std::end(buffer)) flush();
    }

    char buffer[65536], *next = buffer;

  private:
    void flush() {
        std::fwrite(buffer, 1, static_cast<size_t>(next - buffer), file);
        next = buffer;
    }

    FILE *file;
};

class input {
  public:
    explicit input(const char *path) : bytes(read_file(path, &size)), next(bytes) {}
    input(const input &) = delete;
    ~input() {
        std::free(bytes);
    }

  protected:
    size_t size = 0;
    char *bytes;
    const char *next;
};

// The values' own bytes.
struct binary_output : output {
    using output::output;

    template <typename T> void operator()(const T &value) {
        make_room(sizeof value);
        std::memcpy(next, &value, sizeof value);
        next += sizeof value;
    }
};

struct binary_input : input {
    using input::input;

    template <typename T> void operator()(T &value) {
        std::memcpy(&value, next, sizeof value);
        next += sizeof value;
    }
};

template <typename T> using words_of = std::array<int32_t, sizeof(T) / sizeof(int32_t)>;

// Decimal numbers, each followed by a comma.
struct text_output : output {
    using output::output;

    template <typename T> void operator()(const T &value) {
        constexpr size_t longest = sizeof "-2147483648";
        words_of<T> words;
        std::memcpy(words.data(), &value, sizeof value);
        make_room(words.size() * longest);
        for (int32_t word : words) {
            next = std::to_chars(next, next + longest, word).ptr;
            *next++ = ',';
        }
    }
};

struct text_input : input {
    using input::input;

    template <typename T> void operator()(T &value) {
        words_of<T> words{};
        for (int32_t &word : words) next = std::from_chars(next, bytes + size, word).ptr + 1;
        std::memcpy(&value, words.data(), sizeof value);
    }
};

#endif
