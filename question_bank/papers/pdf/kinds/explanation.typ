#import "text.typ": answer
