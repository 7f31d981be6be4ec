//go:build !nomsgpack

package frameworks

import (
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/gin-gonic/gin/binding"

	"github.com/jink-json/jink/web"
)

// Only in this build of gin is binding.JSON an interface.
func TestBindBehindShouldBindJSON(t *testing.T) {
	defer func(old binding.BindingBody) { binding.JSON = old }(binding.JSON)
	binding.JSON = web.GinBinding(binding.Validator, options...)
	gin.SetMode(gin.TestMode)
	router := gin.New()
	router.POST("/", func(c *gin.Context) {
		var a account
		if err := c.ShouldBindJSON(&a); err != nil {
			web.WriteError(c.Writer, err)
			return
		}
		c.JSON(200, a)
	})
	send(t, serve(t, router), true, rules...)
}
