import java.util.*;

public class Hashes {
  static class Kite {
    int size;
    Kite() { size = 3; }
    void Kite() { size *= 2; }
  }

  public static void main(String[] none) {
    Kite kite = new Kite();
    kite.Kite();
    System.out.println(kite.size);

    long hash = 1125899906842597L;
    for (int i = 0; i < 5; i++) hash = 31 * hash + i;
    System.out.println(hash + " " + (hash >>> 7) + " " + (int) hash + " " + Math.abs(-hash) + " " + Math.floorMod(hash, 10L));
    System.out.println((Long.MAX_VALUE + 1) + " " + Long.parseLong("9007199254740993") + " " + new Random(hash).nextInt(100));

    Map<String, Integer> hashed = new HashMap<>(), linked = new LinkedHashMap<>();
    Set<Integer> numbers = new HashSet<>();
    for (String part : "torso arm leg head hand foot neck hip knee toe jaw ear eye nose".split(" ")) {
      hashed.put(part, part.length());
      linked.put(part, part.length());
      numbers.add(part.charAt(0) * 7);
      if (hashed.size() == 4) System.out.println(hashed);
    }
    System.out.println(hashed.keySet() + " " + linked.keySet() + " " + numbers);
  }
}
