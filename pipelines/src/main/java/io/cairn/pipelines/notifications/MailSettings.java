package io.cairn.pipelines.notifications;

import org.jspecify.annotations.Nullable;

/**
 * The SMTP server that mail goes through.
 *
 * @param security {@code none}, {@code starttls} or {@code tls}
 */
public record MailSettings(
        String host,
        int port,
        String security,
        String from,
        @Nullable String username,
        @Nullable String password) {
    @Override
    public String toString() {
        return host + ":" + port;
    }
}
