// The work of src/workloads/churn.ts, on the C library's malloc. Arguments: live, order, operations.
// It hands back slices as src/harness/protocol.ts describes.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

typedef struct {
  double x, y;
  uint32_t id, owner, kind, flags;
} Record;

static Record *make(uint32_t i) {
  Record *record = malloc(sizeof *record);
  *record = (Record){i + 0.5, i + 0.25, i, i >> 3, i & 7, 1};
  return record;
}

static double nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  uint32_t live = atoi(argv[1]), operations = atoi(argv[3]), state = 1;
  const char *order = argv[2];
  uint32_t *victims = malloc(operations * sizeof *victims);
  for (uint32_t i = 0; i < operations; i++) {
    state ^= state << 13, state ^= state >> 17, state ^= state << 5;
    victims[i] = !strcmp(order, "oldest") ? i % live : !strcmp(order, "newest") ? live - 1 : state % live;
  }
  Record **records = malloc(live * sizeof *records);
  for (uint32_t i = 0; i < live; i++) records[i] = make(i);

  setvbuf(stdout, NULL, _IOLBF, 0);
  puts("{\"ready\":true}");
  for (double ms; scanf("%lf", &ms) == 1;) {
    double start = nanoseconds(), elapsed, batches = 0;
    do {
      for (uint32_t i = 0; i < operations; i++) {
        free(records[victims[i]]);
        records[victims[i]] = make(i);
      }
      batches++;
      elapsed = nanoseconds() - start;
    } while (elapsed < ms * 1e6);
    printf("{\"time\":%f}\n", elapsed / operations / batches);
  }

  double sum = 0;
  for (uint32_t i = 0; i < live; i++) {
    Record *r = records[i];
    sum += r->x + r->y + r->id + r->owner + r->kind + r->flags;
  }
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  printf("{\"sample\":{\"checksum\":%.2f,\"metrics\":{\"peak MiB\":%f}}}\n", sum, usage.ru_maxrss / 1024.0);
}
