#pragma once
#include <curl/curl.h>

// libcurl, loaded when it is first called. It brings some thirty libraries with it, which would take half of a start, and
// most of a command that needs no network.
//
// Each function is libcurl's own of that name after `curl_`. Swift cannot call variadic C functions, so those have a
// wrapper for each type of argument.

CURL *easy_init(void);
void easy_cleanup(CURL *easy);
const char *easy_strerror(CURLcode code);
void easy_set_number(CURL *easy, CURLoption option, long value);
void easy_set_text(CURL *easy, CURLoption option, const char *value);
void easy_set_pointer(CURL *easy, CURLoption option, void *value);
void easy_set_writer(CURL *easy, curl_write_callback writer);
void easy_set_socket_opener(CURL *easy, curl_opensocket_callback opener);
long easy_status(CURL *easy);
const char *easy_text(CURL *easy, CURLINFO info);
struct curl_header *easy_next_header(CURL *easy, struct curl_header *previous);

CURLM *multi_init(void);
void multi_cleanup(CURLM *multi);
void multi_set_number(CURLM *multi, CURLMoption option, long value);
void multi_add_handle(CURLM *multi, CURL *easy);
void multi_remove_handle(CURLM *multi, CURL *easy);
void multi_perform(CURLM *multi);
CURLMsg *multi_info_read(CURLM *multi);
// Until something happens, however long that takes.
void multi_poll(CURLM *multi);
void multi_wakeup(CURLM *multi);

// The handle shares connections.
CURLSH *share_init(void);
void share_cleanup(CURLSH *share);

struct curl_slist *slist_append(struct curl_slist *list, const char *text);
void slist_free_all(struct curl_slist *list);

// The Unix time of an HTTP date, or -1.
time_t http_date(const char *text);

// The host that libcurl would connect to, for the caller to `free`. It is null for what is no address.
char *url_host(const char *address);
