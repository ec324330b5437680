#pragma once
#include <curl/curl.h>

// Swift cannot call variadic C functions, so each type of argument has a wrapper.

static inline void easy_set_number(CURL *easy, CURLoption option, long value) { curl_easy_setopt(easy, option, value); }

static inline void easy_set_text(CURL *easy, CURLoption option, const char *value) {
    curl_easy_setopt(easy, option, value);
}

static inline void easy_set_pointer(CURL *easy, CURLoption option, const void *value) {
    curl_easy_setopt(easy, option, value);
}

static inline void easy_set_writer(CURL *easy, curl_write_callback writer) {
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, writer);
}

static inline void easy_set_socket_opener(CURL *easy, curl_opensocket_callback opener) {
    curl_easy_setopt(easy, CURLOPT_OPENSOCKETFUNCTION, opener);
}

static inline long easy_status(CURL *easy) {
    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static inline const char *easy_text(CURL *easy, CURLINFO info) {
    char *text = NULL;
    curl_easy_getinfo(easy, info, &text);
    return text;
}

// -1 if the reply states no length.
static inline long easy_content_length(CURL *easy) {
    curl_off_t length = -1;
    curl_easy_getinfo(easy, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
    return length;
}

static inline struct curl_slist *easy_cookies(CURL *easy) {
    struct curl_slist *cookies = NULL;
    curl_easy_getinfo(easy, CURLINFO_COOKIELIST, &cookies);
    return cookies;
}

static inline void multi_set_number(CURLM *multi, CURLMoption option, long value) {
    curl_multi_setopt(multi, option, value);
}

static inline void share_connections(CURLSH *share) { curl_share_setopt(share, CURLSHOPT_SHARE, CURL_LOCK_DATA_CONNECT); }
