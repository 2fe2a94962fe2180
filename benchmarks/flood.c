/* A plain four-way flood fill on a padded array: the limit for any heat map. */
enum { WALL = -2, FAR = -1 };

void flood(const unsigned char *open, int slots, int stride, int goal, int *values, int *queue) {
  const int offsets[4] = {1, -1, stride, -stride};
  for (int i = 0; i < slots; i++) values[i] = open[i] ? FAR : WALL;
  int count = 1;
  queue[0] = goal;
  values[goal] = 0;
  for (int head = 0; head < count; head++) {
    int from = queue[head];
    for (int i = 0; i < 4; i++) {
      int to = from + offsets[i];
      if (values[to] == FAR) {
        values[to] = values[from] + 1;
        queue[count++] = to;
      }
    }
  }
}
