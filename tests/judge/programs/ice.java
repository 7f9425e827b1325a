import java.io.*;
import java.util.*;

// Dijkstra's algorithm over the stops.
class Slides {
    static final int EXIT = -2, ROCK = -3, HOLE = -4;
    static final int[] DX = {0, 1, 0, -1}, DY = {-1, 0, 1, 0};

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[] header = in.readLine().split(" ");
        int w = Integer.parseInt(header[0]), h = Integer.parseInt(header[1]);
        int[][] cells = new int[h][w], best = new int[h][w];
        PriorityQueue<Long> heap = new PriorityQueue<>();
        for (int y = 0; y < h; y++) {
            String row = in.readLine();
            Arrays.fill(best[y], Integer.MAX_VALUE);
            for (int x = 0; x < w; x++) {
                char cell = row.charAt(x);
                cells[y][x] = cell == 'T' ? 0 : cell == 'E' ? EXIT : cell == 'R' ? ROCK : cell == 'H' ? HOLE : cell - '0';
                if (cell == 'T') {
                    best[y][x] = 0;
                    heap.add((long) (y << 9 | x));
                }
            }
        }
        while (!heap.isEmpty()) {
            long entry = heap.poll();
            int fromX = (int) entry & 511, fromY = (int) entry >> 9 & 511, before = (int) (entry >> 18);
            if (cells[fromY][fromX] == EXIT) {
                System.out.println(before);
                return;
            }
            for (int d = 0; d < 4; d++) {
                int x = fromX, y = fromY, time = before, ahead = 0;
                while (ahead != EXIT) {
                    int nx = x + DX[d], ny = y + DY[d];
                    ahead = nx < 0 || ny < 0 || nx >= w || ny >= h ? HOLE : cells[ny][nx];
                    if (ahead == ROCK || ahead == HOLE) break;
                    x = nx;
                    y = ny;
                    if (ahead != EXIT) time += ahead;
                }
                if (ahead != HOLE && time < best[y][x]) {
                    best[y][x] = time;
                    heap.add((long) time << 18 | y << 9 | x);
                }
            }
        }
        System.out.println(-1);
    }
}
