package fracas;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the generated types out of the maps, lists and scalars that come off the wire. */
final class Binder {
    /** Gives a field's zero for null. A value of the wrong type is a ClassCastException. */
    private interface Maker {
        Object make(Object value) throws ReflectiveOperationException;
    }

    private final Map<Type, Maker> makers = new HashMap<>();

    Binder(List<Union<?>> unions) {
        makers.put(double.class, value -> value == null ? 0 : ((Number) value).doubleValue());
        makers.put(int.class, value -> value == null ? 0 : ((Number) value).intValue());
        makers.put(boolean.class, value -> value != null && (Boolean) value);
        makers.put(Double.class, orNull(makers.get(double.class)));
        makers.put(Integer.class, orNull(makers.get(int.class)));
        makers.put(Boolean.class, Boolean.class::cast);
        makers.put(String.class, String.class::cast);
        unions.forEach(union -> makers.put(union.base, ofUnion(union)));
    }

    <T> T bind(Object value, Class<T> type) throws FracasException {
        try {
            return type.cast(maker(type).make(value));
        } catch (ClassCastException | ReflectiveOperationException error) {
            String cause = "The server's game differs from the one built into this bot";
            throw new FracasException(cause + ": a field of " + type.getSimpleName() + " has another type.");
        }
    }

    /** The first look at a type is slow, so take it before any deadline is running. */
    void prepare(Class<?>... types) {
        Arrays.stream(types).forEach(this::maker);
    }

    private Maker maker(Type type) {
        if (!makers.containsKey(type)) {
            try {
                makers.put(type, orNull(newMaker(type)));
            } catch (ReflectiveOperationException error) {
                throw new IllegalArgumentException(type + " is not one of the generated types", error);
            }
        }
        return makers.get(type);
    }

    private Maker newMaker(Type type) throws ReflectiveOperationException {
        if (type instanceof ParameterizedType generic) {
            Type[] parts = generic.getActualTypeArguments();
            return generic.getRawType() == List.class ? ofList(maker(parts[0])) : ofMap(maker(parts[1]));
        }
        Class<?> named = (Class<?>) type;
        return named.isEnum() ? ofEnum(named) : named.isRecord() ? ofRecord(named) : ofClass(named);
    }

    private static Maker orNull(Maker maker) {
        return value -> value == null ? null : maker.make(value);
    }

    /** Leaves out the kinds and words that a later server may add. */
    private static Maker ofList(Maker item) {
        return value -> {
            List<Object> list = new ArrayList<>();
            for (Object one : (List<?>) value) {
                Object made = item.make(one);
                if (made != null) {
                    list.add(made);
                }
            }
            return list;
        };
    }

    private static Maker ofMap(Maker item) {
        return value -> {
            Map<Object, Object> map = new HashMap<>();
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                map.put(entry.getKey(), item.make(entry.getValue()));
            }
            return map;
        };
    }

    private static Maker ofEnum(Class<?> type) {
        Map<String, Field> words = Wire.FIELDS.get(type);
        return value -> words.containsKey((String) value) ? words.get(value).get(null) : null;
    }

    private Maker ofUnion(Union<?> union) {
        Map<String, Maker> kinds = new HashMap<>();
        union.kinds.forEach((tag, kind) -> kinds.put(tag, maker(kind)));
        return value -> kinds.getOrDefault(((Map<?, ?>) value).get(union.tagField), any -> null).make(value);
    }

    private Maker ofRecord(Class<?> type) throws ReflectiveOperationException {
        RecordComponent[] components = type.getRecordComponents();
        String[] names = new String[components.length];
        Maker[] parts = new Maker[components.length];
        for (int index = 0; index < parts.length; index++) {
            names[index] = Wire.nameOf(type.getDeclaredField(components[index].getName()));
            parts[index] = maker(components[index].getGenericType());
        }
        Constructor<?> constructor = type.getDeclaredConstructors()[0];
        constructor.setAccessible(true);
        return value -> {
            Object[] arguments = new Object[parts.length];
            for (int index = 0; index < parts.length; index++) {
                arguments[index] = parts[index].make(((Map<?, ?>) value).get(names[index]));
            }
            return constructor.newInstance(arguments);
        };
    }

    private Maker ofClass(Class<?> type) throws ReflectiveOperationException {
        record Part(String name, Field field, Maker maker) {}

        List<Part> parts = new ArrayList<>();
        Map<String, Field> fields = Wire.FIELDS.get(type);
        fields.forEach((name, field) -> parts.add(new Part(name, field, maker(field.getType()))));
        Constructor<?> constructor = type.getConstructor();
        return value -> {
            Object made = constructor.newInstance();
            for (Part part : parts) {
                part.field().set(made, part.maker().make(((Map<?, ?>) value).get(part.name())));
            }
            return made;
        };
    }
}
