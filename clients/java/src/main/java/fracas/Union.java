package fracas;

import java.util.HashMap;
import java.util.Map;

/** Serves the generated types: it says which class stands for each tag of a union. */
public final class Union<T> {
    final Class<T> base;
    final String tagField;
    final Map<String, Class<?>> kinds = new HashMap<>();

    public Union(Class<T> base, String tagField) {
        this.base = base;
        this.tagField = tagField;
    }

    public Union<T> with(String tag, Class<? extends T> kind) {
        kinds.put(tag, kind);
        return this;
    }
}
