package dev.zkstore.internal.tools.report;

import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.tools.inspect.Words;
import dev.zkstore.model.Acl;
import dev.zkstore.model.Data;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/** The page's texts, each stored once and referred to by number. Equal data has equal numbers. */
final class Strings {
  private final int valueLimit;
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<String> texts = new ArrayList<>();
  private final Hashes hashes;
  private int valuesCut;

  Strings(int valueLimit, Hashes hashes) {
    this.hashes = hashes;
    this.valueLimit = valueLimit;
  }

  int of(String text) {
    return number("text " + text, Texts.printable(text));
  }

  /** Two ACLs that differ only in a hash look alike, and still have different numbers. */
  int of(List<Acl> acl) {
    hashes.learn(acl);
    return number("acl " + acl, Words.acl(acl.stream().map(Hashes::hidden).toList()));
  }

  int of(Data data) {
    byte[] bytes = data.bytes();
    if (bytes == null) {
      return of("null");
    }
    // Two values can look alike once they are cut or escaped, and must still differ on the page.
    CRC32 crc = new CRC32();
    crc.update(bytes);
    String shown = Words.brief(data, valueLimit);
    int known = texts.size();
    int number = number(crc.getValue() + " " + shown, shown);
    valuesCut += bytes.length > valueLimit && number == known ? 1 : 0;
    return number;
  }

  private int number(String key, String text) {
    Integer known = numbers.putIfAbsent(key, texts.size());
    if (known != null) {
      return known;
    }
    texts.add(text);
    return texts.size() - 1;
  }

  void addNotes(List<String> notes) {
    if (valuesCut > 0) {
      notes.add(
          "Data is cut after "
              + Texts.count(valueLimit, "byte")
              + " in "
              + Texts.count(valuesCut, "value")
              + ". zkstore get prints a value in full.");
    }
  }

  List<String> texts() {
    return texts.stream().map(hashes::hide).toList();
  }
}
