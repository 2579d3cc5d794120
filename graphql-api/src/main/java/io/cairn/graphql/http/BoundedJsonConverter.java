package io.cairn.graphql.http;

import java.io.IOException;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.json.JsonMapper;

/** Reads a JSON body up to a size, whether or not the request states its length. */
final class BoundedJsonConverter extends JacksonJsonHttpMessageConverter {
    BoundedJsonConverter(int mostBytes) {
        super(new JsonMapper(JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxDocumentLength(mostBytes)
                        .build())
                .build()));
    }

    @Override
    protected Object readInternal(Class<?> type, HttpInputMessage message) throws IOException {
        Object body = super.readInternal(type, message);
        if (body == null) {
            throw new HttpMessageNotReadableException("The body is JSON's null", message);
        }
        return body;
    }
}
