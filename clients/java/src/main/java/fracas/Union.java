package fracas;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializationContext;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.reflect.TypeToken;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Serves the generated types. It reads a list of tagged kinds, and drops those that it does not know. */
public final class Union<T> {
    private final Class<T> base;
    private final String tagField;
    private final Map<String, Class<? extends T>> kinds = new HashMap<>();

    public Union(Class<T> base, String tagField) {
        this.base = base;
        this.tagField = tagField;
    }

    public Union<T> with(String tag, Class<? extends T> kind) {
        kinds.put(tag, kind);
        return this;
    }

    void register(GsonBuilder builder) {
        JsonDeserializer<List<T>> reader = this::read;
        builder.registerTypeAdapter(TypeToken.getParameterized(List.class, base).getType(), reader);
    }

    private List<T> read(JsonElement list, Type type, JsonDeserializationContext context) {
        List<T> items = new ArrayList<>();
        for (JsonElement item : list.getAsJsonArray()) {
            Class<? extends T> kind = kinds.get(item.getAsJsonObject().get(tagField).getAsString());
            if (kind != null) {
                items.add(context.deserialize(item, kind));
            }
        }
        return items;
    }
}
