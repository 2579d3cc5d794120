package io.cairn.app.output;

/** A command's result. */
public interface Printable {
    void print(Terminal terminal);

    /** What goes to standard error, with or without JSON. */
    default void printNotes(Terminal terminal) {}

    /** Maps, lists, strings, numbers, booleans and nulls. Programs rely on the keys, so they are only ever added to. */
    Object toJson();

    static Printable of(Object json, String text) {
        return new Printable() {
            @Override
            public void print(Terminal terminal) {
                terminal.line(text);
            }

            @Override
            public Object toJson() {
                return json;
            }
        };
    }
}
