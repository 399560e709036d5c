package dev.zkstore.internal.cli;

import dev.zkstore.internal.text.Texts;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A number that cannot be negative. */
final class Count implements ITypeConverter<Integer> {
  @Override
  public Integer convert(String text) {
    if (!text.matches("\\d{1,9}")) {
      throw new TypeConversionException(
          Texts.quote(text) + " is not a whole number from 0 to 999999999");
    }
    return Integer.valueOf(text);
  }
}
