package io.cairn.pipelines.notifications;

import io.cairn.connectors.jdbc.DriverMessages;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends one message. A failure's message holds neither the mail password nor a webhook's path. */
final class Delivery {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(10);

    private Delivery() {}

    static void mail(MailSettings server, String to, String subject, String body) {
        Properties settings = new Properties();
        Stream.of("connectiontimeout", "timeout", "writetimeout")
                .forEach(name -> settings.put("mail.smtp." + name, Long.toString(TIME_LIMIT.toMillis())));
        settings.putAll(Map.of(
                "mail.smtp.host", server.host(),
                "mail.smtp.port", Integer.toString(server.port()),
                "mail.from", server.from(),
                "mail.smtp.ssl.checkserveridentity", "true",
                "mail.smtp.ssl.enable", Boolean.toString(server.security().equals("tls")),
                "mail.smtp.starttls.enable", Boolean.toString(server.security().equals("starttls")),
                "mail.smtp.starttls.required",
                        Boolean.toString(server.security().equals("starttls"))));
        try {
            MimeMessage message = new MimeMessage(jakarta.mail.Session.getInstance(settings));
            message.setFrom(server.from());
            message.setRecipients(MimeMessage.RecipientType.TO, to);
            message.setSubject(subject.replaceAll("\\p{Cntrl}+", " "), "UTF-8");
            message.setText(body, "UTF-8");
            jakarta.mail.Transport.send(message, server.username(), server.password());
        } catch (jakarta.mail.MessagingException e) {
            throw failure("Mail to " + to + " was not sent through " + server + ": " + DriverMessages.firstLine(e), e);
        }
    }

    static void webhook(String url, @Nullable String token, String json) {
        String host = "a webhook";
        try {
            URI address = URI.create(url);
            host = "the webhook at " + address.getHost();
            HttpRequest.Builder request = HttpRequest.newBuilder(address)
                    .timeout(TIME_LIMIT)
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofString(json));
            if (token != null) {
                request.header("Authorization", "Bearer " + token);
            }
            int status = Client.SHARED
                    .send(request.build(), HttpResponse.BodyHandlers.discarding())
                    .statusCode();
            if (status / 100 != 2) {
                throw failure("The POST to " + host + " was answered with status " + status, null);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw failure("The POST to " + host + " failed (" + e.getClass().getSimpleName() + ")", null);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("The POST to " + host + " was interrupted", e);
        }
    }

    private static CairnException failure(String message, @Nullable Exception cause) {
        return new CairnException(ErrorCode.SOURCE_UNREACHABLE, message + ".", cause);
    }

    /** Made on first use. It follows no redirect. */
    private static final class Client {
        static final HttpClient SHARED = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(TIME_LIMIT)
                .build();
    }
}
