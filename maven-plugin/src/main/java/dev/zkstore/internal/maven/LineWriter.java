package dev.zkstore.internal.maven;

import java.io.Writer;
import java.util.function.Consumer;

/** Hands on each line as soon as it is complete, since Maven's log takes only whole lines. */
final class LineWriter extends Writer {
  private final StringBuilder line = new StringBuilder();
  private final Consumer<String> lines;

  LineWriter(Consumer<String> lines) {
    this.lines = lines;
  }

  @Override
  public void write(char[] text, int offset, int length) {
    for (int i = offset; i < offset + length; i++) {
      if (text[i] == '\n') {
        endLine();
      } else {
        line.append(text[i]);
      }
    }
  }

  private void endLine() {
    lines.accept(line.toString());
    line.setLength(0);
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    if (!line.isEmpty()) {
      endLine();
    }
  }
}
