package fracas;

import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.msgpack.core.MessagePacker;
import org.msgpack.core.MessageUnpacker;

/** MessagePack, which Java reads several times as fast as JSON. */
final class Wire {
    /** A class's fields, or an enum's constants, by their names on the wire. */
    static final ClassValue<Map<String, Field>> FIELDS = new ClassValue<>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
            Map<String, Field> fields = new LinkedHashMap<>();
            for (Field field : type.getDeclaredFields()) {
                if (field.isEnumConstant() || !Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    fields.put(nameOf(field), field);
                }
            }
            return fields;
        }
    };

    private Wire() {}

    static String nameOf(Field field) {
        SerializedName name = field.getAnnotation(SerializedName.class);
        return name == null ? field.getName() : name.value();
    }

    /** One value, made of maps, lists and scalars. */
    static Object read(MessageUnpacker input) throws IOException {
        return switch (input.getNextFormat().getValueType()) {
            case FLOAT -> input.unpackDouble();
            case INTEGER -> input.unpackLong();
            case STRING -> input.unpackString();
            case BOOLEAN -> input.unpackBoolean();
            case ARRAY -> readList(input);
            case MAP -> readMap(input);
            default -> {
                input.skipValue();
                yield null;
            }
        };
    }

    private static List<Object> readList(MessageUnpacker input) throws IOException {
        List<Object> list = new ArrayList<>();
        for (int left = input.unpackArrayHeader(); left > 0; left--) {
            list.add(read(input));
        }
        return list;
    }

    static Map<String, Object> readMap(MessageUnpacker input) throws IOException {
        Map<String, Object> map = new HashMap<>();
        for (int left = input.unpackMapHeader(); left > 0; left--) {
            map.put(input.unpackString(), read(input));
        }
        return map;
    }

    static void write(MessagePacker output, Object value) throws IOException {
        if (value == null) {
            output.packNil();
        } else if (value instanceof Double number) {
            output.packDouble(number);
        } else if (value instanceof Number number) {
            output.packLong(number.longValue());
        } else if (value instanceof Boolean flag) {
            output.packBoolean(flag);
        } else if (value instanceof String text) {
            output.packString(text);
        } else if (value instanceof List<?> list) {
            output.packArrayHeader(list.size());
            for (Object item : list) {
                write(output, item);
            }
        } else {
            try {
                writeObject(output, value);
            } catch (ReflectiveOperationException error) {
                throw new IllegalStateException(error);
            }
        }
    }

    private static void writeObject(MessagePacker output, Object value)
            throws IOException, ReflectiveOperationException {
        if (value instanceof Enum<?> word) {
            output.packString(nameOf(word.getDeclaringClass().getField(word.name())));
            return;
        }
        Map<String, Field> fields = FIELDS.get(value.getClass());
        output.packMapHeader(fields.size());
        for (Map.Entry<String, Field> field : fields.entrySet()) {
            write(output.packString(field.getKey()), field.getValue().get(value));
        }
    }
}
