const element = document.getElementById("reference");

globalThis.SwaggerUIBundle({
  domNode: element,
  url: element.dataset.schema,
  validatorUrl: null,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = element.dataset.csrf;
    return request;
  },
});
