package dev.zkstore.internal.cli;

import dev.zkstore.internal.text.Texts;
import dev.zkstore.internal.text.ZPaths;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A node's path as people type it: a slash at the end means nothing. */
final class NodePath implements ITypeConverter<String> {
  @Override
  public String convert(String text) {
    String path =
        text.length() > 1 && text.endsWith("/") ? text.substring(0, text.length() - 1) : text;
    if (!path.startsWith("/")) {
      throw new TypeConversionException(
          Texts.quote(text) + " is not a node's path: " + ZPaths.problem(text));
    }
    return path;
  }
}
