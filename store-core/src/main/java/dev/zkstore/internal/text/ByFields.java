package dev.zkstore.internal.text;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Equality and text by field, as a record has them. A project for Java 8 cannot read a record. */
public abstract class ByFields {
  /** Apart, so that a store's start does not load it. */
  private static final class Fields extends ClassValue<List<Field>> {
    static final Fields OF = new Fields();

    @Override
    protected List<Field> computeValue(Class<?> type) {
      Field[] all = type.getDeclaredFields();
      Field.setAccessible(all, true);
      return Arrays.stream(all).filter(f -> !Modifier.isStatic(f.getModifiers())).toList();
    }
  }

  private @Nullable Object part(Field field) {
    try {
      return field.get(this);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private List<@Nullable Object> parts() {
    List<@Nullable Object> parts = new ArrayList<>();
    Fields.OF.get(getClass()).forEach(field -> parts.add(part(field)));
    return parts;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ByFields that
        && getClass().isInstance(that)
        && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  @Override
  public String toString() {
    return Fields.OF.get(getClass()).stream()
        .map(field -> field.getName() + "=" + part(field))
        .collect(Collectors.joining(", ", getClass().getSimpleName() + "[", "]"));
  }
}
