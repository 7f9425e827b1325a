package contest.gold;

import java.io.*;
import java.util.*;

// A queue of beams, with a count for each cell and heading. 거울의 수를 센다.
public class Mirrors {
    static final int INF = 1000000000;
    static final int[] DX = {0, 0, 1, -1}, DY = {1, -1, 0, 0};

    static int fewest(int[] counts) {
        return Math.min(Math.min(counts[0], counts[1]), Math.min(counts[2], counts[3]));
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[] header = in.readLine().split(" ");
        int w = Integer.parseInt(header[0]), h = Integer.parseInt(header[1]);
        String[] rows = new String[h];
        int[][][] best = new int[h][w][4];
        List<int[]> ends = new ArrayList<>();
        for (int y = 0; y < h; y++) {
            rows[y] = in.readLine();
            for (int x = 0; x < w; x++) Arrays.fill(best[y][x], INF);
            for (int x = rows[y].indexOf('C'); x >= 0; x = rows[y].indexOf('C', x + 1)) ends.add(new int[] {x, y});
        }
        int[] source = ends.get(0), target = ends.get(1);
        Arrays.fill(best[source[1]][source[0]], 0);
        ArrayDeque<int[]> beams = new ArrayDeque<>();
        beams.add(new int[] {source[0], source[1], -1, -1});
        while (!beams.isEmpty()) {
            int[] beam = beams.poll();
            for (int d = 0; d < 4; d++) {
                int x = beam[0] + DX[d], y = beam[1] + DY[d], mirrors = beam[3] + (d == beam[2] ? 0 : 1);
                if (d == (beam[2] ^ 1) || x < 0 || y < 0 || x >= w || y >= h || rows[y].charAt(x) == '*') continue;
                int[] known = best[y][x];
                if (mirrors < known[d]) {
                    known[d] = mirrors;
                    beams.add(new int[] {x, y, d, mirrors});
                }
            }
        }
        System.out.println(fewest(best[target[1]][target[0]]));
    }
}
