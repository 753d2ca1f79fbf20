import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.Set;

/** Near the end, plays each move out at random many times, and takes the one that won most often. */
public class Rollouts {
    static final int FEW_PLACES = 40;
    static final int TRIES = 60;
    static final Random random = new Random(Long.parseLong(System.getenv().getOrDefault("LUDARIUM_SEED", "0")));

    /** Two cells, each as 1000 * column + row. */
    static int[] choose(List<int[]> places) {
        int[] best = places.get(random.nextInt(places.size()));
        if (places.size() > FEW_PLACES) return best;
        List<int[]> order = new ArrayList<>(places);
        int mostWins = -1;
        for (int[] place : places) {
            int wins = 0;
            for (int attempt = 0; attempt < TRIES; attempt++) {
                Collections.shuffle(order, random);
                if (movesAfter(place, order) % 2 == 0) wins++;
            }
            if (wins > mostWins) {
                mostWins = wins;
                best = place;
            }
        }
        return best;
    }

    static int movesAfter(int[] first, List<int[]> order) {
        Set<Integer> covered = new HashSet<>(List.of(first[0], first[1]));
        for (int[] place : order) {
            if (!covered.contains(place[0]) && !covered.contains(place[1])) Collections.addAll(covered, place[0], place[1]);
        }
        return covered.size() / 2 - 1;
    }

    static void cover(List<int[]> places, int a, int b) {
        places.removeIf(place -> place[0] == a || place[0] == b || place[1] == a || place[1] == b);
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        input.next();
        System.out.println("PONG");
        int size = input.nextInt();
        List<int[]> places = new ArrayList<>();
        for (int x = 1; x <= size; x++) {
            for (int y = 1; y < size; y++) {
                places.add(new int[] {1000 * x + y, 1000 * x + y + 1});
                places.add(new int[] {1000 * y + x, 1000 * (y + 1) + x});
            }
        }
        while (input.hasNext()) {
            if (input.hasNextInt()) {
                cover(places, 1000 * input.nextInt() + input.nextInt(), 1000 * input.nextInt() + input.nextInt());
            } else if (!input.next().equals("ZACZYNAJ")) {
                return;
            }
            int[] move = choose(places);
            cover(places, move[0], move[1]);
            System.out.println(move[0] / 1000 + " " + move[0] % 1000 + " " + move[1] / 1000 + " " + move[1] % 1000);
        }
    }
}
