package fracas;

/** Its message names the cause. */
public final class FracasException extends Exception {
    private static final long serialVersionUID = 1;

    FracasException(String message) {
        super(message);
    }
}
