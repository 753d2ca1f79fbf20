import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;

/** A Cram player that speaks all three dialects. Make choose() cleverer. */
public class Bot {
    static int size;
    static boolean wraps;
    static final boolean[][] covered = new boolean[255][255]; // [column][row], from 0
    static final Random random = new Random();

    /** Returns {x1, y1, x2, y2}. Called only when there is a legal move. Debug with System.err. */
    static int[] choose() {
        for (int cell = random.nextInt(size * size); ; cell = (cell + 1) % (size * size)) {
            int x = cell % size, y = cell / size;
            if (isFree(x, y) && isFree(x + 1, y)) return new int[] {x, y, (x + 1) % size, y};
            if (isFree(x, y) && isFree(x, y + 1)) return new int[] {x, y, x, (y + 1) % size};
        }
    }

    static boolean isFree(int x, int y) {
        return (wraps || (x < size && y < size)) && !covered[x % size][y % size];
    }

    static int[] numbersIn(String line) {
        return Arrays.stream(line.split("\\D+")).filter(word -> !word.isEmpty()).mapToInt(Integer::parseInt).toArray();
    }

    public static void main(String[] arguments) throws IOException {
        String seed = System.getenv("LUDARIUM_SEED"); // so that a game can be played again
        if (seed != null) random.setSeed(Long.parseLong(seed));
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        String notation = "%dx%d_%dx%d";
        int origin = 0;
        boolean afterBareSize = false;
        for (String line; (line = input.readLine()) != null; ) {
            String word = line.trim().toUpperCase(Locale.ROOT);
            int[] numbers = numbersIn(line);
            if (word.equals("PING")) {
                notation = "%d %d %d %d";
                origin = 1;
                System.out.println("PONG");
                continue;
            }
            boolean greeting = size == 0;
            if (greeting) {
                size = numbers[0];
            } else if (afterBareSize && (word.isEmpty() || word.startsWith("{"))) {
                notation = "{%d;%d},{%d;%d}";
                wraps = greeting = true;
            } else if (numbers.length == 0 && !word.equals("ZACZYNAJ") && !word.equals("START")) {
                return;
            }
            afterBareSize = numbers.length == 1 && origin == 0;
            for (int i = numbers.length % 2; i < numbers.length; i += 2) {
                covered[numbers[i] - origin][numbers[i + 1] - origin] = true;
            }
            if (!greeting) {
                int[] m = choose();
                covered[m[0]][m[1]] = covered[m[2]][m[3]] = true;
                // Not printf, which sends a line in pieces.
                System.out.println(String.format(notation, m[0] + origin, m[1] + origin, m[2] + origin, m[3] + origin));
            } else if (origin == 0) {
                System.out.println("ok");
            }
        }
    }
}
